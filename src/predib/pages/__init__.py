"""Pages that are one offline file: a study's own, and the parts that the report shares."""
