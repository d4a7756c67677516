"""The lessons as others get them: handouts, solved notebooks and exports."""
