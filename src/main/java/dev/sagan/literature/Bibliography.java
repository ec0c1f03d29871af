package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_ITEMS;

import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.LitItemsRecord;
import dev.sagan.references.BibtexWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Service;

/** Exports papers as BibTeX. A paper keeps the key that it was first exported under, so a manuscript's citations never move. */
@Service
public class Bibliography {
    private final DSLContext db;
    private final Transactions transactions;
    private final Accessions accessions;

    Bibliography(DSLContext db, Transactions transactions, Accessions accessions) {
        this.db = db;
        this.transactions = transactions;
        this.accessions = accessions;
    }

    public String of(Library.Query query) {
        return export(Library.matching(query));
    }

    public String of(LitItem item) {
        return export(LIT_ITEMS.ID.eq(item.id()));
    }

    private String export(Condition which) {
        return transactions.call(() -> {
            accessions.lock();
            // To BibTeX, keys that differ only in case are the same.
            Set<String> taken = new HashSet<>(db.select(DSL.lower(LIT_ITEMS.CITE_KEY))
                    .from(LIT_ITEMS)
                    .where(LIT_ITEMS.CITE_KEY.isNotNull())
                    .fetch(row -> row.value1()));
            List<String> entries = new ArrayList<>();
            for (LitItemsRecord row : db.selectFrom(LIT_ITEMS)
                    .where(which)
                    .orderBy(LIT_ITEMS.CREATED_AT)
                    .fetch()) {
                if (row.getCiteKey() == null) {
                    row.setCiteKey(free(BibtexWriter.key(ItemRows.reference(row)), taken))
                            .update();
                }
                entries.add(BibtexWriter.entry(ItemRows.reference(row), row.getCiteKey()));
            }
            return String.join("\n", entries);
        });
    }

    private static String free(String wanted, Set<String> taken) {
        String key = wanted;
        for (int number = 2; !taken.add(key.toLowerCase(Locale.ROOT)); number++) {
            key = wanted + "-" + number;
        }
        return key;
    }
}
