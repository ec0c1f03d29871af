package dev.sagan.web.settings;

import dev.sagan.conversations.Allowances;
import java.util.List;

public record AllowancesPage(List<Allowances.Allowance> allowances) {}
