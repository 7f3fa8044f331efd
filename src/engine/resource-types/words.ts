/** `VPCSecurityGroupIds` is `vpc security group ids`, and `rds.force_ssl` is `rds force ssl`. Digits are left out. */
export const wordsOf = (key: string): string =>
  (
    key
      .replaceAll(/(ARN|ACL|IP|ID|CIDR|URL)s|[Ii][Pp]v\d/g, (_, plural?: string) => (plural ? `${plural}S` : 'Ip'))
      .match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []
  )
    .join(' ')
    .toLowerCase();
