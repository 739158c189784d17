#include "ui/widgets/Formatting.h"

#include <QCoreApplication>
#include <QLocale>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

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
        return QCoreApplication::translate("Formatting", "unknown");
    return *dollars > 0 && *dollars < 0.005 ? u"< $0.01"_s : u"$%1"_s.arg(*dollars, 0, 'f', 2);
}

QString cacheHitText(const Usage &usage)
{
    return u"%1%"_s.arg(100 * usage.cacheRead / std::max<qint64>(1, usage.promptSize()));
}

QString timeOrDateText(const QDateTime &time)
{
    if (!time.isValid())
        return {};
    const bool today = time.date() == QDate::currentDate();
    return today ? QLocale().toString(time.time(), u"HH:mm")
                 : QLocale().toString(time.date(), QLocale::ShortFormat);
}

QString durationText(Milliseconds duration)
{
    if (duration < 100ms)
        return QCoreApplication::translate("Duration", "%1 ms").arg(duration.count());
    if (duration >= 2min)
        return QCoreApplication::translate("Duration", "%1 min").arg(duration / 1min);
    return QCoreApplication::translate("Duration", "%1 s")
        .arg(QLocale().toString(duration.count() / 1000.0, 'f', duration < 100s ? 1 : 0));
}

} // namespace systole
