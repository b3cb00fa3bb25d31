"""The SOURCE that is the app's own."""

PHONE = "phone"
