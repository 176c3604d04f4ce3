"""Linear programmes as users meet them: solving, results, diagnosis and audits."""
