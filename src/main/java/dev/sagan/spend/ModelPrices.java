package dev.sagan.spend;

import static dev.sagan.platform.schema.Tables.MODEL_PRICES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.schema.tables.records.ModelPricesRecord;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jooq.DSLContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Service;

/** The built-in list prices, and the owner's. */
@Service
public class ModelPrices {
    /** For a model with no price. It is high, so that a limit acts early rather than never. */
    public static final ModelPrice ASSUMED =
            new ModelPrice("unlisted", BigDecimal.TEN, BigDecimal.ONE, BigDecimal.valueOf(50), true);

    private final DSLContext db;
    private final List<ModelPrice> builtIn;

    ModelPrices(DSLContext db) throws IOException {
        this.db = db;
        this.builtIn = new ClassPathResource("spend/model-prices.txt")
                .getContentAsString(UTF_8)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" +", -1))
                .map(cells -> new ModelPrice(
                        cells[0], new BigDecimal(cells[1]), new BigDecimal(cells[2]), new BigDecimal(cells[3]), true))
                .toList();
    }

    /** By name. */
    public List<ModelPrice> all() {
        SortedMap<String, ModelPrice> prices = new TreeMap<>();
        builtIn.forEach(price -> prices.put(price.model(), price));
        db.fetch(MODEL_PRICES)
                .forEach(row -> prices.put(
                        row.getModel(),
                        new ModelPrice(
                                row.getModel(),
                                row.getInputUsd(),
                                row.getCachedInputUsd(),
                                row.getOutputUsd(),
                                false)));
        return List.copyOf(prices.values());
    }

    /** Names come with dates and resellers' prefixes, so the longest entry within the name counts. */
    public Optional<ModelPrice> of(String model) {
        String name = normal(model);
        return all().stream()
                .filter(price -> name.contains(price.model()))
                .max(Comparator.comparingInt(price -> price.model().length()));
    }

    public void set(ModelPrice price) {
        var row = new ModelPricesRecord(
                normal(price.model()), price.inputUsd(), price.cachedInputUsd(), price.outputUsd());
        db.insertInto(MODEL_PRICES)
                .set(row)
                .onConflict(MODEL_PRICES.MODEL)
                .doUpdate()
                .set(row)
                .execute();
    }

    /** Brings back the built-in price, if there is one. */
    public void remove(String model) {
        if (db.deleteFrom(MODEL_PRICES)
                        .where(MODEL_PRICES.MODEL.eq(normal(model)))
                        .execute()
                == 0) {
            throw Refusal.notFound("You have set no price for \"" + model + "\".");
        }
    }

    private static String normal(String model) {
        return model.strip().toLowerCase(Locale.ROOT);
    }
}
