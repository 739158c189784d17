#pragma once

#include <QList>
#include <QString>

namespace systole {

/// The outcome of one of the checks that `systole doctor` makes.
struct Diagnosis {
    enum class State { Passed, Skipped, Warning, Failed };

    QString subject;
    State state = State::Passed;
    QString text; ///< What was found and, after a warning or a failure, what to do.
};

using Diagnoses = QList<Diagnosis>;

/// Returns one line for each diagnosis. The home folder's name, and the passwords, paths and queries of URLs,
/// are left out, so that the text can be published.
QString reportOf(const Diagnoses &diagnoses);

} // namespace systole
