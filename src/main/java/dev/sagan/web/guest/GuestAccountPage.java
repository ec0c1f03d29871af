package dev.sagan.web.guest;

import dev.sagan.access.Account;
import dev.sagan.access.Sessions;
import java.util.List;

public record GuestAccountPage(Account account, List<Sessions.Open> sessions) {}
