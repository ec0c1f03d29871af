/** Set-up: account, tokens, projects, the agent program and the back ends. */
@NullMarked
package dev.sagan.web.settings;

import org.jspecify.annotations.NullMarked;
