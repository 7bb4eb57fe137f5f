"""Scoring predictors for gene bias."""
