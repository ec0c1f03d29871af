package dev.sagan.web.signin;

import org.jspecify.annotations.Nullable;

public record LoginPage(String email, String next, @Nullable String refusal) {}
