package dev.sagan.cli;

import dev.sagan.platform.Coded;
import dev.sagan.projects.ReviewDepth;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

final class DepthConverter implements ITypeConverter<ReviewDepth> {
    @Override
    public ReviewDepth convert(String text) {
        return Coded.find(ReviewDepth.class, text)
                .orElseThrow(() -> new TypeConversionException("write quick, standard or thorough"));
    }
}
