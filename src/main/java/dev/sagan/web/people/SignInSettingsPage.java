package dev.sagan.web.people;

import dev.sagan.access.OpenIdProvider;
import dev.sagan.access.Sessions;
import java.util.List;

/** {@code provider} is what the form shows, which is in force only if {@code enabled}. */
public record SignInSettingsPage(
        String name, List<Sessions.Open> sessions, OpenIdProvider provider, boolean enabled, String redirectUri) {}
