package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_CATALOG_ADDRESSES;
import static dev.sagan.platform.schema.Tables.LIT_SETTINGS;

import dev.sagan.literature.outside.Patience;
import dev.sagan.literature.outside.PoliteClient;
import dev.sagan.literature.outside.Turns;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.LitSettingsRecord;
import dev.sagan.references.WebAddress;
import dev.sagan.references.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** What the library may reach, and how. */
@Service
public class LibrarySettings {
    private static final String KEY = "library/semantic-scholar";

    /**
     * The settings as they stand.
     *
     * @param checkCited whether the ids and titles that agents cite are sent out to be looked up
     * @param addresses of the catalogs that the owner reaches through a mirror
     */
    public record Values(
            boolean checkCited,
            List<String> privateHosts,
            Map<Catalog, String> addresses,
            boolean hasSemanticScholarKey) {}

    private final DSLContext db;
    private final Secrets secrets;
    private final Turns turns = new Turns();

    LibrarySettings(DSLContext db, Secrets secrets) {
        this.db = db;
        this.secrets = secrets;
    }

    public Values get() {
        LitSettingsRecord row = db.fetchSingle(LIT_SETTINGS);
        Map<Catalog, String> addresses = new EnumMap<>(Catalog.class);
        db.fetch(LIT_CATALOG_ADDRESSES)
                .forEach(set -> addresses.put(Coded.parse(Catalog.class, set.getCatalog()), set.getAddress()));
        return new Values(
                row.getCheckCited(),
                List.of(row.getPrivateHosts()),
                addresses,
                secrets.find(KEY).isPresent());
    }

    public boolean checksCited() {
        return db.fetchSingle(LIT_SETTINGS).getCheckCited();
    }

    public void setCheckCited(boolean check) {
        db.update(LIT_SETTINGS).set(LIT_SETTINGS.CHECK_CITED, check).execute();
    }

    /** Each is a host, with or without a port. An address stands for its host and port. */
    public void setPrivateHosts(List<String> typed) {
        String[] hosts = typed.stream()
                .map(Words::line)
                .filter(host -> !host.isEmpty())
                .map(host -> WebAddress.parse(host.contains("://") ? host : "http://" + host)
                        .map(address -> address.origin().replaceFirst(".*://", ""))
                        .orElseThrow(() -> Refusal.invalid("\"" + Texts.cut(host, 80)
                                + "\" is not a host. Write it as feeds.lab.internal or 10.0.0.5:8080.")))
                .distinct()
                .toArray(String[]::new);
        db.update(LIT_SETTINGS).set(LIT_SETTINGS.PRIVATE_HOSTS, hosts).execute();
    }

    /** A blank one puts back the catalog's own. */
    public void setAddress(Catalog catalog, String typed) {
        if (typed.isBlank()) {
            db.deleteFrom(LIT_CATALOG_ADDRESSES)
                    .where(LIT_CATALOG_ADDRESSES.CATALOG.eq(catalog.code()))
                    .execute();
            return;
        }
        String address = WebAddress.parse(typed)
                .filter(parsed ->
                        parsed.uri().getQuery() == null && parsed.uri().getFragment() == null)
                .orElseThrow(() -> Refusal.invalid(
                        "The address of " + catalog.label() + " must look like " + catalog.usualAddress() + "."))
                .url()
                .replaceFirst("/+$", "");
        db.insertInto(LIT_CATALOG_ADDRESSES)
                .values(catalog.code(), address)
                .onConflict(LIT_CATALOG_ADDRESSES.CATALOG)
                .doUpdate()
                .set(LIT_CATALOG_ADDRESSES.ADDRESS, address)
                .execute();
    }

    /** A blank one removes it. */
    public void setSemanticScholarKey(String typed) {
        String key = Words.line(typed);
        if (key.isEmpty()) {
            secrets.delete(KEY);
        } else if (key.matches("[\\x21-\\x7e]{8,200}")) {
            secrets.put(KEY, key);
        } else {
            throw Refusal.invalid("That is not a Semantic Scholar key. Paste the key alone.");
        }
    }

    PoliteClient client(Patience patience) {
        Values values = get();
        return new PoliteClient(
                turns,
                patience,
                Set.copyOf(values.privateHosts()),
                values.addresses(),
                secrets.find(KEY).orElse(null));
    }
}
