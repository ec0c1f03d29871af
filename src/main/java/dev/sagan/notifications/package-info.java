/** Tells people what happened: in the app, and through an outbox by mail, Web Push and a webhook. See docs/notifications.md. */
@ApplicationModule(allowedDependencies = {"access", "platform", "timeline"})
@NullMarked
package dev.sagan.notifications;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
