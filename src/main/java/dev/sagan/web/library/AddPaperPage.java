package dev.sagan.web.library;

import dev.sagan.literature.Intake;
import org.jspecify.annotations.Nullable;

/** What was typed, and how an import went. A refusal belongs to the import if {@code importing}. */
public record AddPaperPage(
        String reference, String title, String bibtex, boolean importing, Intake.@Nullable Imported imported) {}
