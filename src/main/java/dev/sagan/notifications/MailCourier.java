package dev.sagan.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Secrets;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import javax.net.ssl.SSLException;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.util.MailConnectException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** Sends over SMTP. Mail is plain text, so no markup in it is ever live. */
@Component
class MailCourier {
    private static final String TIMEOUT_MILLIS = "20000";

    private final MailSetup setup;
    private final MessageLinks links;
    private final Secrets secrets;

    MailCourier(MailSetup setup, MessageLinks links, Secrets secrets) {
        this.setup = setup;
        this.links = links;
        this.secrets = secrets;
    }

    void send(String address, Message message) throws Undelivered {
        send(message.id(), new Letter(address, message.title(), message.mailText(links::to)));
    }

    void send(UUID id, Letter letter) throws Undelivered {
        MailServer server = setup.server()
                .orElseThrow(
                        () -> Undelivered.forGood(
                                "No mail server is set up. Add one in Settings, under Notifications, or with: sagan notify mail"));
        String password = server.username() == null
                ? null
                : setup.password()
                        .orElseThrow(() -> Undelivered.forNow(
                                "The mail password was stored under another SAGAN_SECRET_KEY. Enter it again."));
        Session session = Session.getInstance(properties(server));
        try (Transport transport = session.getTransport("smtp")) {
            MimeMessage mail = compose(session, server, id, letter);
            transport.connect(server.host(), server.port(), server.username(), password);
            transport.sendMessage(mail, mail.getAllRecipients());
        } catch (AddressException e) {
            throw Undelivered.forGood(letter.address() + " is not an address that mail can go to. Correct it.");
        } catch (MessagingException e) {
            throw explain(server, letter, e);
        }
    }

    private static Properties properties(MailServer server) {
        String startTls = String.valueOf(server.security() == MailServer.Security.STARTTLS);
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "mail.smtp.starttls.enable", startTls,
                "mail.smtp.starttls.required", startTls,
                "mail.smtp.ssl.enable", String.valueOf(server.security() == MailServer.Security.TLS),
                "mail.smtp.ssl.checkserveridentity", "true",
                "mail.smtp.connectiontimeout", TIMEOUT_MILLIS,
                "mail.smtp.timeout", TIMEOUT_MILLIS,
                "mail.smtp.writetimeout", TIMEOUT_MILLIS,
                "mail.smtp.quitwait", "false",
                "mail.from", server.from()));
        return properties;
    }

    private static MimeMessage compose(Session session, MailServer server, UUID id, Letter letter)
            throws MessagingException {
        InternetAddress from = new InternetAddress(server.from(), true);
        try {
            from.setPersonal(requireNonNullElse(from.getPersonal(), "Sagan"), UTF_8.name());
        } catch (UnsupportedEncodingException e) {
            throw new IllegalStateException("Every JDK has UTF-8", e);
        }
        InternetAddress to = new InternetAddress(Message.oneLine(letter.address()), true);
        if (to.isGroup()) {
            throw new AddressException("A group");
        }
        MimeMessage mail = new MimeMessage(session);
        mail.setFrom(from);
        mail.setRecipient(RecipientType.TO, to);
        // A mail program would decode what looks like an encoded word, line breaks and all.
        mail.setSubject(Message.oneLine(letter.subject()).replace("=?", "= ?"), UTF_8.name());
        mail.setText(letter.text(), UTF_8.name());
        mail.setHeader("Auto-Submitted", "auto-generated");
        mail.saveChanges();
        mail.setHeader(
                "Message-ID",
                "<" + id + from.getAddress().substring(from.getAddress().lastIndexOf('@')) + ">");
        return mail;
    }

    private Undelivered explain(MailServer server, Letter letter, MessagingException failure) {
        String said = secrets.redactor()
                .redact(String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure)
                                .getMessage())
                        .strip());
        String who = "The mail server " + server.place();
        if (failure.getNextException() instanceof SMTPAddressFailedException refused
                && refused.getReturnCode() >= 500) {
            return Undelivered.forGood(who + " refused " + letter.address() + " (" + said
                    + "). Check the address, and whether the server needs a user name.");
        }
        if (failure instanceof AuthenticationFailedException) {
            return Undelivered.forNow(who + " refused the user name or password (" + said
                    + "). Enter them again; Gmail needs an app password.");
        }
        if (failure instanceof MailConnectException) {
            return Undelivered.forNow(who + " cannot be reached (" + said
                    + "). Check its name and port, and that no firewall blocks the port.");
        }
        if (failure.getNextException() instanceof SSLException || said.contains("STARTTLS")) {
            return Undelivered.forNow(
                    who + " gave no secure connection (" + said
                            + "). Port 587 usually needs STARTTLS and 465 TLS, and the certificate must be valid for that name.");
        }
        return Undelivered.forNow(who + " did not take the mail (" + said + "). Check that it accepts the sender "
                + server.from() + ", and that the encryption fits the port.");
    }
}
