package dev.sagan.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

final class NumberConverter implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
        if (!text.matches("#?\\d{1,9}")) {
            throw new TypeConversionException("\"" + text + "\" is not an experiment's number, such as 12");
        }
        return Integer.valueOf(text.replace("#", ""));
    }
}
