package dev.sagan.discussion;

import dev.sagan.access.Account;
import dev.sagan.agents.Provider;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a comment calls with an @, in lower case. Code and quoted lines call nobody. */
public record Mentions(Set<String> handles) {
    public static final String OWNER = "owner";

    private static final Pattern CODE_OR_QUOTE = Pattern.compile("(?s:```.*?```)|`[^`\\n]*`|(?m:^ *>.*$)");
    private static final Pattern MENTION =
            Pattern.compile("(?U)(?<![\\w/@])@([\\w.+-]+@[\\w-]+\\.[\\w.-]*\\w|\\w++(?![/-]))");

    public static Mentions in(String body) {
        return new Mentions(MENTION.matcher(CODE_OR_QUOTE.matcher(body).replaceAll(" "))
                .results()
                .map(found -> found.group(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet()));
    }

    /** What to type after the @ to call this person. */
    public static String handleOf(Account person) {
        if (person.role() == Account.Role.OWNER) {
            return OWNER;
        }
        String name = person.name().replaceAll("(?U)\\W", "");
        return name.isEmpty() ? person.name() : name;
    }

    public List<Provider> agents() {
        return Stream.of(Provider.values())
                .filter(agent -> handles.contains(agent.command()))
                .toList();
    }

    public List<UUID> among(List<Account> people) {
        return people.stream()
                .filter(person -> calls(handleOf(person)) || calls(person.email()))
                .map(Account::id)
                .toList();
    }

    /** For a guest's comment: whether an address is a reader's is not theirs to learn. */
    public Mentions withoutAddresses() {
        return new Mentions(
                handles.stream().filter(handle -> !handle.contains("@")).collect(Collectors.toUnmodifiableSet()));
    }

    private boolean calls(@Nullable String handle) {
        return handle != null && handles.contains(handle.toLowerCase(Locale.ROOT));
    }
}
