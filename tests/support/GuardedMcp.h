#pragma once

#include "tests/support/OAuthServer.h"
#include "tests/support/ScriptedMcp.h"

namespace systole::testing {

/// ScriptedMcp over HTTP, behind an OAuthServer. The tool "touch" needs the scope "write", and "echo" repeats
/// the request's headers if its text is "headers".
struct GuardedMcp : OAuthServer {
    GuardedMcp()
    {
        resource = [this](const Request &request, const QString &scope) -> Answer {
            const QJsonObject &message = request.body;
            const QJsonValue params = message.value(u"params");
            if (params[u"name"] == QLatin1StringView("touch") && !scope.contains(u"write"))
                return {{},
                        403,
                        R"(WWW-Authenticate: Bearer error="insufficient_scope", scope="write")"
                        "\r\n"};
            QByteArray body = script.answer(message).value_or(QByteArrayList()).value(0);
            body.replace("HEADERS", request.head.simplified());
            return {body, body.isEmpty() ? 202 : 200, "Content-Type: application/json\r\n"};
        };
    }

    ScriptedMcp script{QStringLiteral("modern")};
};

} // namespace systole::testing
