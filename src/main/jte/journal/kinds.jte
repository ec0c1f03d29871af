@import dev.sagan.journal.LogEntry
@param String chosen
<select class="field kinds" id="entry-kind" name="kind" aria-label="Kind">
  @for(var kind : LogEntry.Kind.values())
    <option value="${kind.code()}" selected="${kind.code().equals(chosen)}">${kind.label()}</option>
  @endfor
</select>
