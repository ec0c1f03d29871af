@import dev.sagan.inbox.MachineBoard
@import dev.sagan.platform.Amounts
@import java.util.List
@param String heading
@param List<MachineBoard.Share> shares
<table class="table">
  <thead><tr><th scope="col">${heading}</th><th scope="col" class="num">An hour, now</th><th scope="col" class="num">Spent</th></tr></thead>
  <tbody>
    @for(var share : shares)
      <tr>
        <th scope="row">${share.name()}</th>
        <td class="num" data-label="An hour, now">${Amounts.dollars(share.usdPerHour())}</td>
        <td class="num" data-label="Spent">${Amounts.dollars(share.spentUsd())}</td>
      </tr>
    @endfor
  </tbody>
</table>
