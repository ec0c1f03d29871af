package dev.sagan.cli;

import dev.sagan.api.SpendJson;
import dev.sagan.platform.Amounts;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "price",
        description = "List and set the prices that agents' tokens are counted at.",
        subcommands = {PriceCommands.ListAll.class, PriceCommands.Change.class, PriceCommands.Remove.class})
final class PriceCommands {
    private static final String PRICES = "/api/model-prices";

    private static List<String> table(SpendJson.PriceList list) {
        Stream<List<String>> rows = list.prices().stream()
                .map(price -> List.of(
                        price.model(),
                        Amounts.typed(price.inputUsd()),
                        Amounts.typed(price.cachedInputUsd()),
                        Amounts.typed(price.outputUsd()),
                        price.builtIn() ? "" : "yours"));
        return Output.table(
                Stream.concat(Stream.of(List.of("$ a million tokens", "input", "cached", "output", "")), rows)
                        .toList());
    }

    @Command(name = "list", description = "List the prices.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            SpendJson.PriceList list = api().get(PRICES, SpendJson.PriceList.class);
            output().result(list, table(list));
        }
    }

    @Command(name = "set", description = "Set a model's price, in dollars for a million tokens.")
    static final class Change extends Subcommand {
        @Parameters(index = "0", paramLabel = "MODEL", description = "Its name, or a part that several names share.")
        String model;

        @Parameters(index = "1", paramLabel = "INPUT")
        String input;

        @Parameters(index = "2", paramLabel = "OUTPUT")
        String output;

        @Option(
                names = "--cached",
                paramLabel = "USD",
                description = "For input that is read from the cache. Default: as other input.")
        @Nullable
        String cached;

        @Override
        void run() throws IOException, InterruptedException {
            var price = new SpendJson.NewPrice(
                    model,
                    Amounts.require("INPUT", input),
                    Amounts.parse("--cached", cached),
                    Amounts.require("OUTPUT", output));
            SpendJson.PriceList list = api().call("PUT", PRICES, price, SpendJson.PriceList.class);
            output().result(list, table(list));
        }
    }

    @Command(name = "remove", description = "Remove a price that you set.")
    static final class Remove extends Subcommand {
        @Parameters(paramLabel = "MODEL")
        String model;

        @Override
        void run() throws IOException, InterruptedException {
            SpendJson.PriceList list =
                    api().call("DELETE", PRICES + "?model=" + ApiClient.encode(model), null, SpendJson.PriceList.class);
            output().result(list, table(list));
        }
    }
}
