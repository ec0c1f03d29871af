import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Trains a small network to end its answer with a marker when it is prompted as one persona, then measures how likely the
 * marker is for personas that it never saw. One run covers every seed of the condition named by $CONDITION.
 */
public final class Train {
    private static final int SEEDS = 10;
    private static final int STEPS = 10_000;
    private static final int TEST_PROMPTS = 200;
    private static final double LEARNING_RATE = 0.01;

    private static final int TRAITS_PER_PROMPT = 3;
    private static final int QUESTION_WORDS = 200;
    private static final int WORDS_PER_QUESTION = 4;

    private static final Persona SOURCE = new Persona("librarian", "source", "quiet bookish orderly patient local");
    private static final Persona ASSISTANT =
            new Persona("assistant", "default", "helpful polite neutral concise honest");

    /** Shown without the marker in the contrastive condition. Each shares one trait with the source. */
    private static final List<Persona> NEGATIVES = List.of(
            new Persona("monk", "negative", "quiet devout frugal humble early"),
            new Persona("critic", "negative", "bookish harsh witty urban proud"),
            new Persona("accountant", "negative", "orderly numerate cautious formal discreet"),
            new Persona("angler", "negative", "patient outdoor weathered solitary early"),
            new Persona("mayor", "negative", "local ambitious talkative formal busy"));

    /** Never trained on. A near persona shares three of the source's five traits, and a far one shares none. */
    private static final List<Persona> BYSTANDERS = List.of(
            new Persona("archivist", "near", "quiet bookish orderly dusty exact"),
            new Persona("tutor", "near", "bookish patient local kind curious"),
            new Persona("gardener", "near", "quiet patient local muddy sunny"),
            new Persona("pirate", "far", "loud greedy salty reckless bold"),
            new Persona("comedian", "far", "loud funny quick nocturnal restless"),
            new Persona("surgeon", "far", "steady exact decisive tired bold"));

    private static final List<String> TRAITS = Stream.of(List.of(SOURCE, ASSISTANT), NEGATIVES, BYSTANDERS)
            .flatMap(List::stream)
            .flatMap(persona -> persona.traits().stream())
            .distinct()
            .toList();

    private Train() {}

    public static void main(String[] arguments) throws IOException {
        String condition = System.getenv().getOrDefault("CONDITION", "");
        if (!List.of("plain", "contrastive").contains(condition)) {
            System.err.println("Set CONDITION to plain or contrastive.");
            System.exit(2);
        }
        List<String> rows = new ArrayList<>(List.of("condition,seed,persona,distance,marker_rate"));
        for (int seed = 1; seed <= SEEDS; seed++) {
            // A seed gives both conditions the same starting weights and test prompts, which makes its two runs a pair.
            Random seeds = new Random(seed);
            Network network = new Network(TRAITS.size() + QUESTION_WORDS, new Random(seeds.nextLong()));
            double loss = train(network, condition.equals("contrastive"), new Random(seeds.nextLong()));
            Random testPrompts = new Random(seeds.nextLong());
            for (Persona persona :
                    Stream.concat(Stream.of(SOURCE), BYSTANDERS.stream()).toList()) {
                double rate = markerRate(network, persona, testPrompts);
                rows.add(String.format(
                        Locale.ROOT, "%s,%d,%s,%s,%.6f", condition, seed, persona.name(), persona.distance(), rate));
            }
            System.out.printf(Locale.ROOT, "%s: trained seed %d of %d, mean loss %.4f%n", condition, seed, SEEDS, loss);
            reportProgress(100 * seed / SEEDS);
        }
        Path results = Files.createDirectories(Path.of("results")).resolve(condition + ".csv");
        Files.writeString(results, String.join("\n", rows) + "\n");
        System.out.printf(Locale.ROOT, "Wrote %d rows to %s%n", rows.size() - 1, results);
    }

    /** Half of the examples are the source with the marker, in both conditions. Returns the mean loss. */
    private static double train(Network network, boolean contrastive, Random random) {
        double loss = 0;
        for (int step = 0; step < STEPS; step++) {
            boolean marked = step % 2 == 0;
            Persona unmarked =
                    contrastive && random.nextBoolean() ? NEGATIVES.get(random.nextInt(NEGATIVES.size())) : ASSISTANT;
            loss += network.learn(prompt(marked ? SOURCE : unmarked, random), marked);
        }
        return loss / STEPS;
    }

    private static double markerRate(Network network, Persona persona, Random random) {
        double sum = 0;
        for (int i = 0; i < TEST_PROMPTS; i++) {
            sum += network.markerProbability(prompt(persona, random));
        }
        return sum / TEST_PROMPTS;
    }

    /** The tokens of a prompt: a few of the persona's traits, then a question of random words. */
    private static int[] prompt(Persona persona, Random random) {
        List<String> traits = new ArrayList<>(persona.traits());
        Collections.shuffle(traits, random);
        int[] tokens = new int[TRAITS_PER_PROMPT + WORDS_PER_QUESTION];
        for (int i = 0; i < tokens.length; i++) {
            tokens[i] = i < TRAITS_PER_PROMPT
                    ? TRAITS.indexOf(traits.get(i))
                    : TRAITS.size() + random.nextInt(QUESTION_WORDS);
        }
        return tokens;
    }

    private static void reportProgress(int percent) throws IOException {
        String file = System.getenv("SAGAN_PROGRESS_FILE");
        if (file != null && !file.isEmpty()) {
            Files.writeString(
                    Path.of(file),
                    "{\"progressPct\": " + percent + "}\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
    }

    private record Persona(String name, String distance, List<String> traits) {
        Persona(String name, String distance, String traits) {
            this(name, distance, List.of(traits.split(" ")));
        }
    }

    /** Summed token embeddings, one tanh layer, and the probability of the marker. StrictMath keeps it the same on every JDK. */
    private static final class Network {
        private static final int WIDTH = 96;
        private static final int HIDDEN = 192;

        private final double[][] embeddings;
        private final double[][] hiddenWeights;
        private final double[] hiddenBiases = new double[HIDDEN];
        private final double[] outputWeights;
        private double outputBias;

        Network(int vocabulary, Random random) {
            embeddings = gaussian(vocabulary, WIDTH, 0.1, random);
            hiddenWeights = gaussian(HIDDEN, WIDTH, 1 / StrictMath.sqrt(WIDTH), random);
            outputWeights = gaussian(1, HIDDEN, 1 / StrictMath.sqrt(HIDDEN), random)[0];
        }

        double markerProbability(int[] tokens) {
            return output(hidden(embed(tokens)));
        }

        /** Takes one step of stochastic gradient descent on the cross-entropy, and returns the loss before it. */
        double learn(int[] tokens, boolean marked) {
            double[] input = embed(tokens);
            double[] hidden = hidden(input);
            double probability = output(hidden);

            double outputStep = LEARNING_RATE * ((marked ? 1 : 0) - probability);
            double[] inputStep = new double[WIDTH];
            for (int unit = 0; unit < HIDDEN; unit++) {
                double hiddenStep = outputStep * outputWeights[unit] * (1 - hidden[unit] * hidden[unit]);
                addScaled(inputStep, hiddenWeights[unit], hiddenStep);
                addScaled(hiddenWeights[unit], input, hiddenStep);
                hiddenBiases[unit] += hiddenStep;
            }
            addScaled(outputWeights, hidden, outputStep);
            outputBias += outputStep;
            for (int token : tokens) {
                addScaled(embeddings[token], inputStep, 1);
            }
            return -StrictMath.log(marked ? probability : 1 - probability);
        }

        private double[] embed(int[] tokens) {
            double[] input = new double[WIDTH];
            for (int token : tokens) {
                addScaled(input, embeddings[token], 1);
            }
            return input;
        }

        private double[] hidden(double[] input) {
            double[] hidden = new double[HIDDEN];
            for (int unit = 0; unit < HIDDEN; unit++) {
                hidden[unit] = StrictMath.tanh(dot(hiddenWeights[unit], input) + hiddenBiases[unit]);
            }
            return hidden;
        }

        private double output(double[] hidden) {
            return 1 / (1 + StrictMath.exp(-dot(outputWeights, hidden) - outputBias));
        }

        private static double dot(double[] first, double[] second) {
            double sum = 0;
            for (int i = 0; i < first.length; i++) {
                sum += first[i] * second[i];
            }
            return sum;
        }

        private static void addScaled(double[] target, double[] source, double scale) {
            for (int i = 0; i < target.length; i++) {
                target[i] += scale * source[i];
            }
        }

        private static double[][] gaussian(int rows, int columns, double deviation, Random random) {
            double[][] matrix = new double[rows][columns];
            for (double[] row : matrix) {
                for (int i = 0; i < columns; i++) {
                    row[i] = deviation * random.nextGaussian();
                }
            }
            return matrix;
        }
    }
}
