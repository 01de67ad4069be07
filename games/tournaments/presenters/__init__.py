"""A state turned into what pages, programs and spreadsheets show."""
