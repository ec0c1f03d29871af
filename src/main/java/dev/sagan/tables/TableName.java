package dev.sagan.tables;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import java.util.Arrays;

public enum TableName implements Coded {
    EXPERIMENTS,
    RUNS,
    SPEND;

    public static TableName of(String code) {
        return Arrays.stream(values())
                .filter(name -> name.code().equals(code))
                .findFirst()
                .orElseThrow(() ->
                        Refusal.notFound("There is no table \"" + code + "\". Choose experiments, runs or spend."));
    }
}
