#include "ui/theme/Figures.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {

QString tokenText(qint64 tokens)
{
    if (tokens >= 999'500)
        return u"%1M"_s.arg(tokens / 1e6, 0, 'g', 3);
    return tokens >= 1000 ? u"%1k"_s.arg(qRound64(tokens / 1000.0)) : QString::number(tokens);
}

QString costText(std::optional<double> dollars)
{
    if (!dollars)
        return QCoreApplication::translate("Figures", "unknown");
    return *dollars > 0 && *dollars < 0.005 ? u"< $0.01"_s : u"$%1"_s.arg(*dollars, 0, 'f', 2);
}

QString cacheHitText(const Usage &usage)
{
    return u"%1%"_s.arg(100 * usage.cacheRead / std::max<qint64>(1, usage.promptSize()));
}

} // namespace systole
