@import dev.sagan.web.metrics.RunTable
@param RunTable.Row row
@if(row.experiment() != null)<a class="id" href="${row.experiment().href()}" title="${row.experiment().title()}">#${row.experiment().number()}</a>@endif
<a class="file" href="${row.run().href()}">${row.run().name()}</a>
