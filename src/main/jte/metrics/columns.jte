@import dev.sagan.web.metrics.RunTable
@param RunTable table
@param String title
<thead>
  <tr>
    <th scope="col">${title}</th>
    @for(int index = 0; index < table.rows().size(); index++)
      <th scope="col"><span class="swatch" data-line="${index % 8}"></span> @template.metrics.name(table.rows().get(index))</th>
    @endfor
  </tr>
</thead>
