#include "core/extensions/Schedule.h"

#include <QCoreApplication>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QStringList dayNames()
{
    return u"Sunday Monday Tuesday Wednesday Thursday Friday Saturday"_s.split(u' ');
}

} // namespace

Result<Schedule> Schedule::parse(const QString &text)
{
    QStringList words = text.toLower().replace(u',', u' ').split(u' ', Qt::SkipEmptyParts);
    if (words == QStringList{u"hourly"_s})
        return Schedule();
    Schedule schedule{.time = QTime::fromString(words.isEmpty() ? QString() : words.takeLast(), u"H:mm"_s)};
    if (words == QStringList{u"weekdays"_s})
        words = dayNames().sliced(1, 5);
    for (const QString &day : dayNames()) {
        if (words.removeIf([&day](const QString &word) {
                return word.size() >= 3 && day.startsWith(word, Qt::CaseInsensitive);
            })
            > 0)
            schedule.days.append(day.first(3));
    }
    if (!schedule.time.isValid()
        || words != (schedule.days.isEmpty() ? QStringList{u"daily"_s} : QStringList()))
        return fail(ErrorKind::InvalidInput,
                    QCoreApplication::translate("Schedule",
                                                "“%1” is no schedule. Write one like “hourly”, “daily "
                                                "07:30”, “weekdays 07:30” or “Mon,Thu 07:30”.")
                        .arg(text));
    return schedule;
}

QString Schedule::asCalendarEvent() const
{
    return time.isNull() ? u"hourly"_s
                         : QString(days.join(u',') + u" *-*-* "_s + time.toString(u"HH:mm:00"_s)).trimmed();
}

QString Schedule::asCronFields() const
{
    QStringList numbers;
    for (const QString &day : days)
        numbers.append(QString::number(dayNames().indexOf(QRegularExpression(day + u".*"_s))));
    return time.isNull()
        ? u"0 * * * *"_s
        : time.toString(u"m H"_s) + u" * * "_s + (days.isEmpty() ? u"*"_s : numbers.join(u','));
}

} // namespace systole
