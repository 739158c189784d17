#pragma once

#include "core/protocol/Event.h"

#include <QSet>

namespace systole {

/// What has been written, added up for each file: in the latest turn, and in the whole session.
class ChangeHistory : public QObject
{
    Q_OBJECT

public:
    void apply(const Event &event);

    const ChangeSet &ofTurn() const { return m_sums.turn; }
    const ChangeSet &ofSession() const { return m_sums.session; }

    /// Some of its change was seen while a command ran.
    bool isObserved(const QString &path) const { return m_observed.contains(path); }

signals:
    /// `path` is that of the latest change, if there was one.
    void changed(const QString &path);

private:
    struct Sums {
        ChangeSet turn;
        ChangeSet session;
    };

    /// Changes to add or, without any, the start of a turn.
    using Step = std::optional<ChangesApplied>;

    void enqueue(const Step &step);
    void takeNextStep();

    Sums m_sums;
    QList<Step> m_steps; ///< The first is being taken.
    QSet<QString> m_observed;
};

} // namespace systole
