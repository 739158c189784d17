#include "core/commands/SlashCommandOutput.h"

#include "core/settings/ModelCatalogue.h"

#include <QCoreApplication>
#include <QLocale>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class SlashCommandOutput
{
    Q_DECLARE_TR_FUNCTIONS(SlashCommandOutput)
};

/// Formats the rows as a table. The first `textColumns` columns are aligned left, and the rest right.
QString table(const QList<QStringList> &rows, qsizetype textColumns = 1)
{
    QList<qsizetype> widths(rows.first().size());
    for (const QStringList &row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QStringList lines;
    for (QStringList row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            row[column] = column < textColumns ? row[column].leftJustified(widths[column])
                                               : row[column].rightJustified(widths[column]);
        lines.append(row.join(u"  "));
    }
    return lines.join(u'\n');
}

QString number(qint64 count)
{
    return QLocale().toString(count);
}

QString money(std::optional<double> dollars)
{
    return dollars ? u"$%1"_s.arg(*dollars, 0, 'f', 2) : SlashCommandOutput::tr("unknown");
}

QStringList usageRow(const QString &model, const QString &source, const UsageRecord &usageRecord)
{
    const Usage &usage = usageRecord.usage;
    return {model,
            source,
            number(usage.promptSize() - usage.cacheRead),
            number(usage.cacheRead),
            number(usage.output),
            money(usageRecord.dollars)};
}

} // namespace

QString costReport(const UsageTotals &usageTotals, std::optional<double> cap)
{
    QList<QStringList> rows{{SlashCommandOutput::tr("Model"), SlashCommandOutput::tr("For"),
                             SlashCommandOutput::tr("Input"), SlashCommandOutput::tr("Cached"),
                             SlashCommandOutput::tr("Output"), SlashCommandOutput::tr("Cost")}};
    for (const UsageRecord &usageRecord : usageTotals.records())
        rows.append(usageRow(modelInfo(usageRecord.model).name, querySourceNames.name(usageRecord.source),
                             usageRecord));
    rows.append(usageRow(SlashCommandOutput::tr("Total"), {}, usageTotals.total()));
    return table(rows, 2)
        + (cap ? u'\n' + SlashCommandOutput::tr("The session's cap is %1.").arg(money(cap)) : QString());
}

QString contextReport(const ContextReport &report)
{
    const ContextUse &use = report.context;
    QList<QStringList> rows;
    const auto add = [&](const ContextUse::Part &part) {
        rows.append(
            {part.name, number(part.tokens), u"%1%"_s.arg(100.0 * part.tokens / use.window, 0, 'f', 1)});
    };
    std::ranges::for_each(use.parts, add);
    add({SlashCommandOutput::tr("In use, estimated"), use.total});
    rows.append(QStringList());
    std::ranges::for_each(use.thresholds, add);
    add({SlashCommandOutput::tr("Window"), use.window});
    if (!report.instructions.isEmpty())
        rows.append(QStringList());
    for (const LoadedInstruction &each : report.instructions)
        add({each.file, each.tokens});
    return table(rows);
}

QString modelReport(const ModelChanged &state)
{
    const Provider &provider = state.model.provider;
    QList<QStringList> rows{
        {SlashCommandOutput::tr("In use"), provider.name + u' ' + state.model.id, QString(), QString()}, {}};
    for (const ModelInfo &model : knownModels()) {
        if (model.featured && model.vendor == provider.name && model.prices)
            rows.append({model.name, model.id, money(model.prices->input), money(model.prices->output)});
    }
    QStringList names;
    std::ranges::transform(state.providers, std::back_inserter(names), &Provider::name);
    return table(rows, 2) + u'\n'
        + (rows.size() > 2 ? SlashCommandOutput::tr("Prices are for a million tokens in and out.") + u'\n'
                           : QString())
        + SlashCommandOutput::tr("/model PROVIDER MODEL moves to one of: %1.").arg(names.join(u", "));
}

QString modelChangedMessage(const ModelInfo &model)
{
    return model.id.isEmpty()
        ? SlashCommandOutput::tr("The provider is now %1.").arg(model.provider.title)
        : SlashCommandOutput::tr("The model is now %1, at %2.").arg(model.name, model.provider.title);
}

} // namespace systole
