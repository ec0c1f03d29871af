@import dev.sagan.tables.TableName
@import java.util.List
!{var tables = List.of(TableName.values());}
<p class="muted" id="tables">
  Download
  @for(var table : tables)
    <span class="nowrap">
      ${table.code()} as
      <a href="/api/tables/${table.code()}.csv" download aria-label="${table.code()} as CSV">CSV</a> or
      <a href="/api/tables/${table.code()}.json" download aria-label="${table.code()} as JSON">JSON</a>${table == tables.getLast() ? "." : ","}
    </span>
  @endfor
</p>
