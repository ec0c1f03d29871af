/** What all routes share: JSON conventions, error bodies, body limits and idempotency keys. */
@NullMarked
package dev.sagan.api.http;

import org.jspecify.annotations.NullMarked;
