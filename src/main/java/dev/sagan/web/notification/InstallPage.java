package dev.sagan.web.notification;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/** {@code publicUrl} is null until the owner has said where other machines reach Sagan. */
public record InstallPage(@Nullable URI publicUrl) {}
