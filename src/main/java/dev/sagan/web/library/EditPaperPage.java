package dev.sagan.web.library;

import dev.sagan.literature.LitItem;

public record EditPaperPage(LitItem item, PaperForm form) {}
