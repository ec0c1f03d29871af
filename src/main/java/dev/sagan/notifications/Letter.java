package dev.sagan.notifications;

/** A plain-text mail to an address that need not have an account. */
record Letter(String address, String subject, String text) {}
