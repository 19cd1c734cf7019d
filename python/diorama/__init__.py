"""Clients of `diorama serve`. Nothing is imported here, so that each module needs only its own libraries."""
