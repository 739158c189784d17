#pragma once

#include "core/base/Result.h"
#include "core/protocol/Elicitation.h"

#include <QJsonObject>

namespace systole {

/// The user's answer to an ElicitationRequest.
struct ElicitationAnswer {
    enum class Action { Accept, Decline, Cancel };

    Action action = Action::Cancel;
    QList<QStringList> values; ///< One value for each field, if the user has accepted.
};

/// Parses the parameters of "elicitation/create", as the server wrote them.
Result<ElicitationRequest> elicitationIn(const QString &server, const QByteArray &params);

/// Returns the result that the server gets.
QJsonObject elicitationResult(const ElicitationRequest &request, const ElicitationAnswer &answer);

} // namespace systole
