package dev.sagan.web.journal;

import dev.sagan.web.page.Paged;

public record UpdatesPage(Paged<UpdateCard> cards) {}
