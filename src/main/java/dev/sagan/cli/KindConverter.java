package dev.sagan.cli;

import dev.sagan.experiments.Details;
import dev.sagan.platform.Coded;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

final class KindConverter implements ITypeConverter<Details.Kind> {
    @Override
    public Details.Kind convert(String text) {
        return Coded.find(Details.Kind.class, text)
                .orElseThrow(() -> new TypeConversionException("write experiment, infra or survey"));
    }
}
