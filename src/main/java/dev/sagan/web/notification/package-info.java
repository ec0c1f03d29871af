/** A person's notifications and preferences, and the installable app. Guests have these pages too. */
@NullMarked
package dev.sagan.web.notification;

import org.jspecify.annotations.NullMarked;
