@import dev.sagan.inbox.SpendBoard
@import dev.sagan.platform.Amounts
@import java.util.List
@param String heading
@param List<SpendBoard.Share> shares
@if(!shares.isEmpty())
  <tbody>
    <tr class="headings">
      <th scope="col">${heading}@if(shares.size() > SpendBoard.MOST_SHOWN): the first ${SpendBoard.MOST_SHOWN} of ${shares.size()}@endif</th>
      @for(var column : List.of("An hour, now", "Machines", "Agents", "Jobs' APIs", "In all"))<th scope="col" class="num">${column}</th>@endfor
    </tr>
    @for(var share : shares.stream().limit(SpendBoard.MOST_SHOWN).toList())
      <tr>
        <th scope="row">@if(share.href() == null)${share.name()}@else<a href="${share.href()}">${share.name()}</a>@endif</th>
        <td class="num" data-label="An hour, now">${Amounts.dollarsOrDash(share.usdPerHour())}</td>
        <td class="num" data-label="Machines">${Amounts.dollarsOrDash(share.machineUsd())}</td>
        <td class="num" data-label="Agents">${Amounts.dollarsOrDash(share.agentUsd())}</td>
        <td class="num" data-label="Jobs' APIs">${Amounts.dollarsOrDash(share.jobApiUsd())}</td>
        <td class="num" data-label="In all">${Amounts.dollarsOrDash(share.spentUsd())}</td>
      </tr>
    @endfor
  </tbody>
@endif
