"""Scores the planner on seeded text boards, with a referee that shares no code with llk."""
