#pragma once

#include "core/base/Result.h"

#include <QTime>

namespace systole {

/// Says when a job runs. It is limited to what both systemd and cron can express.
struct Schedule {
    QStringList days; ///< Names such as "Mon". Empty for every day.
    QTime time; ///< Null for every full hour.

    /// Reads "hourly", or a time after "daily", "weekdays" or days, as in "Mon,Thu 09:00".
    static Result<Schedule> parse(const QString &text);

    QString asCalendarEvent() const;
    QString asCronFields() const;
};

} // namespace systole
