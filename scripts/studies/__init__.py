"""The steps of a study: fetch its file if it is an example, analyse it, and write its folder."""
