@import dev.sagan.tables.TableName
<p class="muted" id="tables">
  Download
  @for(var table : TableName.values())
    <span class="nowrap">
      · ${table.code()} as
      <a href="/api/tables/${table.code()}.csv" download aria-label="${table.code()} as CSV">CSV</a> or
      <a href="/api/tables/${table.code()}.json" download aria-label="${table.code()} as JSON">JSON</a>
    </span>
  @endfor
</p>
