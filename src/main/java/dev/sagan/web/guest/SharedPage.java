package dev.sagan.web.guest;

import dev.sagan.sharing.GuestView;
import java.util.List;

public record SharedPage(List<GuestView> records) {}
