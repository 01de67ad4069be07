"""A sheet turned into what pages, programs and spreadsheets show."""
