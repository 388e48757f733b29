"""Results for people and for programs: terminal, JSON, HTML, LaTeX, Markdown and Jupyter."""
