package dev.sagan.web.guest;

import dev.sagan.sharing.GuestView;
import dev.sagan.web.page.Paged;

public record SharedPage(Paged<GuestView> records) {}
