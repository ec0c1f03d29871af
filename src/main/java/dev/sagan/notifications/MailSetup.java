package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.MAIL_SERVER;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's mail server. */
@Service
public class MailSetup {
    private static final String PASSWORD = "notifications/mail-password";
    private static final Set<String> THIS_MACHINE = Set.of("localhost", "127.0.0.1", "::1");

    private final DSLContext db;
    private final Transactions transactions;
    private final Secrets secrets;
    private final Outbox outbox;

    MailSetup(DSLContext db, Transactions transactions, Secrets secrets, Outbox outbox) {
        this.db = db;
        this.transactions = transactions;
        this.secrets = secrets;
        this.outbox = outbox;
    }

    public Optional<MailServer> server() {
        return db.fetchOptional(MAIL_SERVER)
                .map(row -> new MailServer(
                        row.getHost(),
                        row.getPort(),
                        Coded.parse(MailServer.Security.class, row.getSecurity()),
                        row.getUsername(),
                        row.getFromAddress()));
    }

    /** Without a password the stored one stays, but it is never sent to another host or as another user. */
    public void set(MailServer typed, @Nullable String password) {
        MailServer server = new MailServer(
                typed.host().strip(),
                typed.port(),
                typed.security(),
                Texts.blankToNull(typed.username()),
                typed.from().strip());
        check(server);
        transactions.run(() -> {
            if (server.username() == null) {
                secrets.delete(PASSWORD);
            } else if (password != null && !password.isEmpty()) {
                secrets.put(PASSWORD, password);
            } else if (password().isEmpty()
                    || server().filter(old -> old.host().equals(server.host())
                                    && Objects.equals(server.username(), old.username()))
                            .isEmpty()) {
                throw Refusal.invalid("Enter the password of " + server.username() + " at " + server.host() + ".");
            }
            db.deleteFrom(MAIL_SERVER).execute();
            db.executeInsert(db.newRecord(MAIL_SERVER)
                    .setHost(server.host())
                    .setPort(server.port())
                    .setSecurity(server.security().code())
                    .setUsername(server.username())
                    .setFromAddress(server.from()));
            outbox.retryNow(Medium.EMAIL);
        });
    }

    public void remove() {
        transactions.run(() -> {
            db.deleteFrom(MAIL_SERVER).execute();
            secrets.delete(PASSWORD);
            outbox.retryNow(Medium.EMAIL);
        });
    }

    Optional<String> password() {
        return secrets.find(PASSWORD);
    }

    private static void check(MailServer server) {
        if (!server.host().matches("[\\w.-]{1,253}|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*")) {
            throw Refusal.invalid(
                    "Give the mail server's name alone, such as smtp.example.org, and its port separately.");
        }
        if (server.port() < 1 || server.port() > 65_535) {
            throw Refusal.invalid(
                    "The port must be from 1 to 65535. Most servers use 587 with STARTTLS, or 465 with TLS.");
        }
        if (server.username() != null
                && server.security() == MailServer.Security.NONE
                && !THIS_MACHINE.contains(server.host())) {
            throw Refusal.invalid("The password would cross the network unencrypted. Choose STARTTLS or TLS.");
        }
        if (!isAddress(server.from())) {
            throw Refusal.invalid("Write the sender as sagan@example.org, or as Sagan <sagan@example.org>.");
        }
    }

    private static boolean isAddress(String text) {
        try {
            return text.equals(Message.oneLine(text)) && !new InternetAddress(text, true).isGroup();
        } catch (AddressException e) {
            return false;
        }
    }
}
