/** Who may do what: the owner's account, sessions, sign-in links, API tokens, and the rules for every request. */
@ApplicationModule(allowedDependencies = {"platform"})
@NullMarked
package dev.sagan.access;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
