#include "ui/composer/FuzzyMatch.h"

#include <algorithm>
#include <optional>

namespace systole {
namespace {

enum class Fit { StartsName, InName, InPath, ScatteredInName, ScatteredInPath };

bool holdsInOrder(QStringView text, QStringView letters)
{
    qsizetype position = -1;
    for (const QChar letter : letters) {
        position = text.indexOf(letter, position + 1, Qt::CaseInsensitive);
        if (position < 0)
            return false;
    }
    return true;
}

std::optional<Fit> fitOf(QStringView path, QStringView query)
{
    if (!holdsInOrder(path, query))
        return std::nullopt;
    const QStringView name = path.sliced(path.lastIndexOf(u'/') + 1);
    if (const qsizetype start = name.indexOf(query, 0, Qt::CaseInsensitive); start >= 0)
        return start == 0 ? Fit::StartsName : Fit::InName;
    if (path.contains(query, Qt::CaseInsensitive))
        return Fit::InPath;
    return holdsInOrder(name, query) ? Fit::ScatteredInName : Fit::ScatteredInPath;
}

} // namespace

QStringList bestMatches(const QStringList &paths, const QString &query, qsizetype limit)
{
    QList<std::tuple<Fit, qsizetype, QString>> ranked;
    for (const QString &path : paths) {
        if (const auto fit = fitOf(path, query))
            ranked.emplace_back(*fit, path.size(), path);
    }
    const qsizetype count = std::min(limit, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + count);
    ranked.resize(count);
    QStringList best;
    for (const auto &entry : std::as_const(ranked))
        best.append(std::get<QString>(entry));
    return best;
}

} // namespace systole
