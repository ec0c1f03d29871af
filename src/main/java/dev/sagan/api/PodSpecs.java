package dev.sagan.api;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** An experiment's {@code podSpec}, which is kept for clients to read. What Sagan launches comes from the seal. */
final class PodSpecs {
    private PodSpecs() {}

    static JsonNode checked(JsonNode spec) {
        if (!isWellShaped(spec)) {
            throw Refusal.invalid("podSpec must be an object, or a list of objects.");
        }
        return spec;
    }

    /** The JSON of the plan's first {@code runpod-spec} block, if it has one. */
    static @Nullable JsonNode in(String planMd) {
        List<String> blocks = new ArrayList<>();
        Parser.builder().build().parse(planMd).accept(new AbstractVisitor() {
            @Override
            public void visit(FencedCodeBlock block) {
                if (block.getInfo().matches("(?i)runpod-spec(\\s.*)?")) {
                    blocks.add(block.getLiteral());
                }
            }
        });
        if (blocks.isEmpty()) {
            return null;
        }
        try {
            JsonNode spec = Json.MAPPER.readTree(blocks.getFirst());
            if (!isWellShaped(spec)) {
                throw invalidBlock("must hold an object, or a list of objects");
            }
            return spec;
        } catch (JacksonException e) {
            throw invalidBlock("is not valid JSON (" + e.getOriginalMessage() + ")");
        }
    }

    private static boolean isWellShaped(JsonNode spec) {
        return spec.isObject() || (spec.isArray() && spec.valueStream().allMatch(JsonNode::isObject));
    }

    private static Refusal invalidBlock(String problem) {
        return Refusal.invalid("invalid_plan_md", "The plan's runpod-spec block " + problem + ".");
    }
}
